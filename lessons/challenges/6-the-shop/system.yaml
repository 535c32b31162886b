version: 1
duration: 50s
clients:
  users:
    rate: 100/s
    calls:
      shop: {timeout: 2s}
services:
  shop:
    workers: 20
    time: 50ms
    queue: {limit: 50}
    calls:
      widget: {share: 50%, timeout: 1500ms, retry: {attempts: 5, backoff: fixed, base: 200ms}}
      checkout: {share: 15%, timeout: 1500ms, retry: {attempts: 1, backoff: fixed, base: 50ms}}
  widget: {workers: 6, time: 60ms, variation: 0.5}
  checkout: {workers: 4, time: 100ms, variation: 0.3}
