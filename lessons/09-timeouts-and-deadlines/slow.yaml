version: 1
name: A database that only slows
duration: 90s
clients:
  users:
    rate: 70/s
    calls:
      api: {timeout: 10s}
services:
  api:
    workers: unlimited
    time: 5ms
    calls:
      db: {timeout: 1s}
  db: {workers: 10, time: 100ms, variation: 0.3}
events:
  - {at: 15s, for: 15s, label: The database slows, set: {db.slowdown: 2}}
