version: 1
name: On call
duration: 210s
clients:
  users:
    rate: 65/s
    count: 10
    calls:
      api:
        timeout: 1s
        retry: {attempts: 5, backoff: fixed, base: 1s}
services:
  api: {workers: 10, time: 100ms, variation: 0.3, queue: {limit: 500}}
events:
  - {at: 10s, for: 3s, label: A stall, set: {api.state: stalled}}
