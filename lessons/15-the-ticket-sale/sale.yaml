version: 1
name: The ticket sale
duration: 90s
clients:
  fans:
    rate: 40/s
    count: 20
    calls:
      tickets: {}
services:
  tickets: {workers: 20, time: 100ms, variation: 0.3}
events:
  - {at: 10s, label: The sale opens, burst: {fans: 3000}}
