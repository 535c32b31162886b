version: 1
name: One request, on a slow network
duration: 12s
clients:
  user:
    calls:
      api:
        timeout: 4s
        network: {delay: 1.5s}
        retry: {attempts: 2, backoff: fixed, base: 2s}
services:
  api: {workers: 1, time: 600ms, variation: 0}
events:
  - {at: 0s, for: 2s, label: The network loses requests, set: {network.loss: 100%}}
  - {at: 1s, label: One click, burst: {user: 1}}
