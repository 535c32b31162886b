version: 1
name: Overflow to a spare
duration: 90s
clients:
  checkout: {rate: 40/s, calls: {api: {timeout: 1s}}}
  reports: {rate: 110/s, priority: low, calls: {api: {timeout: 1s}}}
services:
  api: {workers: 10, time: 100ms, variation: 0.3, queue: {limit: 20, overflow: spare}}
  spare: {workers: 8, time: 100ms, variation: 0.3}
