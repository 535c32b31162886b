kind: VirtualService
metadata: {name: stock}
spec:
  http:
  - route: [{destination: {host: stock}}]
    timeout: 5s
    retries: {attempts: 3, perTryTimeout: 1s, retryOn: 5xx}
---
kind: DestinationRule
metadata: {name: stock-limits}
spec:
  host: stock
  trafficPolicy:
    connectionPool: {http: {maxRetries: 5, http2MaxRequests: 100}}
    outlierDetection: {consecutive5xxErrors: 5, interval: 10s, baseEjectionTime: 30s}
