version: 1
duration: 60s
clients:
  users:
    rate: 65/s
    count: 2000
    calls:
      api: {timeout: 2s, network: {delay: 10ms}, retry: {attempts: 4}}
services:
  api: {workers: 10, time: 100ms, variation: 0.3, reject-cost: 15ms}
