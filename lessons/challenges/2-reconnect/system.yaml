version: 1
duration: 70s
clients:
  phones:
    rate: 40/s
    count: 10
    calls:
      api:
        timeout: 1s
        network: {delay: 10ms}
        retry: {attempts: 20, backoff: fixed, base: 1s}
services:
  api: {workers: 10, time: 100ms, variation: 0.3, reject-cost: 18ms, queue: {limit: 30}}
