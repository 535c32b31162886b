version: 1
duration: 60s
clients:
  users:
    rate: 60/s
    count: 5
    calls:
      api: {timeout: 1s, retry: {attempts: 3}}
services:
  api: {workers: 10, time: 100ms, variation: 0.3}
