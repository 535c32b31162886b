resilience4j:
  retry:
    configs:
      default: {maxAttempts: 4, waitDuration: 200ms, enableExponentialBackoff: true, exponentialBackoffMultiplier: 3}
    instances:
      stock:
        maxAttempts: 3
      billing:
        baseConfig: default
  timelimiter.instances.stock.timeoutDuration: 750ms
  circuitbreaker.instances.stock: {slidingWindowSize: 8, failureRateThreshold: 40, waitDurationInOpenState: PT3S}
