set: {timeout: 400ms, retry.attempts: 3, queue.order: lifo, workers: 11}
margins: {network: 0.2%, wait: 0.2s, stall: 1%, rush: 2%, cost: 0}
cheap-wins:
  a breaker and a budget: {breaker.enabled: true, budget.kind: bucket, timeout: 500ms}
  a short queue: {queue.limit: 30, timeout: 500ms}
  wait for ever: {timeout: 10s}
