name: A stall
duration: 100s
clients:
  users: {rate: 14/s, calls: {api: {timeout: 1s, retry: {attempts: 5}}}}
services:
  api: {workers: 2, time: 100ms, variation: 0.3}
events:
  - {at: 20s, for: 3s, label: A stall, set: {api.state: stalled}}
