version: 1
duration: 50s
clients:
  users:
    rate: 40/s
    count: 5
    calls:
      web: {timeout: 4s, retry: {attempts: 3}}
services:
  web:
    workers: unlimited
    time: 5ms
    calls:
      orders: {timeout: 2s, retry: {attempts: 3}}
  orders:
    workers: unlimited
    time: 5ms
    calls:
      db: {timeout: 500ms, retry: {attempts: 3}}
  db: {workers: 10, time: 100ms, variation: 0.3}
