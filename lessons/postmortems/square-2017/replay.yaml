version: 1
name: Square, March 2017
description: Every figure here is assumed and fitted, but for the reported limit of 500. The summary gives no rates or capacities.
duration: 100s
clients:
  merchants:
    rate: 60/s
    count: 20
    calls:
      multipass:
        timeout: 1s
        retry: {attempts: 4, backoff: fixed, base: 1s}
services:
  multipass:
    workers: 100
    time: 2ms
    queue: {limit: 200}
    calls:
      redis: {network: {delay: 100us}, retry: {attempts: 500}}
  redis: {workers: 100, time: 200us, contention: 500us, variation: 0.3, conflicts: true}
events:
  - {at: 17s, for: 21s, label: A rollout goes wrong, set: {redis.slowdown: 30}}
  - {at: 40s, for: 1s, kind: action, label: Restart, set: {multipass.state: down}}
  - {at: 70s, kind: action, label: Fewer retries, set: {multipass.calls.redis.retry.attempts: 3}}
