version: 1
name: Pokémon GO, summer 2016
description: Every figure here is assumed and fitted. The account gives no rates, capacities or times.
duration: 170s
clients:
  phones:
    rate: 20/s
    count: 2000
    calls:
      balancer:
        timeout: 3s
        network: {delay: 20ms}
        retry: {attempts: 3, backoff: fixed, base: 3s}
services:
  balancer:
    workers: 400
    time: 5ms
    calls:
      game: {timeout: 1500ms, retry: {attempts: 2}}
  game: {workers: 5, time: 100ms, variation: 0.3, queue: {max-wait: 5s}}
events:
  - {at: 10s, over: 10s, label: The real demand arrives, set: {phones.rate: 60/s}}
  - {at: 35s, for: 40s, label: The balancer loses half its capacity, set: {balancer.workers: 200}}
  - {at: 55s, for: 500ms, label: A shared server restarts, set: {balancer.state: down}}
  - {at: 75s, kind: action, label: A larger balancer, set: {balancer.workers: 1200}}
  - {at: 100s, kind: action, label: Traffic capped, set: {balancer.admit: 4%}}
  - {at: 122s, kind: action, label: Servers added, set: {game.workers: 20}}
  - {at: 126s, over: 24s, kind: action, label: Cap lifted, set: {balancer.admit: 100%}}
