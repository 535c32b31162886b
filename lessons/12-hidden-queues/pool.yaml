version: 1
name: A pool in front of a database
duration: 60s
clients:
  users: {rate: 60/s, calls: {api: {timeout: 5s}}}
services:
  api:
    workers: 200
    time: 5ms
    queue: {limit: 0}
    calls:
      db: {pool: 20, retry: {attempts: 3}}
  db: {workers: 10, time: 100ms, variation: 0.3, reject-cost: 25ms, queue: {limit: 20}}
events:
  - {at: 10s, for: 25s, label: A rush, set: {users.rate: 200/s}}
