version: 1
duration: 60s
clients:
  shoppers:
    rate: 60/s
    count: 5
    writes: 100%
    calls:
      payments: {timeout: 1s, idempotency: fresh-id, retry: {attempts: 3}}
services:
  payments: {workers: 10, time: 100ms, variation: 0.3}
