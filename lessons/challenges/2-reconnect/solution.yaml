set: {retry.backoff: exponential, retry.jitter: equal, retry.max-delay: 8s}
margins: {restart: 0.3%, outage: 0.3%, wait: 2s}
cheap-wins:
  a low cap: {retry.attempts: 3}
  a breaker: {breaker.enabled: true}
  backoff alone: {retry.backoff: exponential}
