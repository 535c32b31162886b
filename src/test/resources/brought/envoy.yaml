virtual_hosts:
- name: shop
  routes:
  - match: {prefix: /pay}
    route:
      cluster: pay
      timeout: 4s
      retry_policy:
        retry_on: 5xx
        num_retries: 2
        per_try_timeout: {seconds: 1, nanos: 500000000}
        retry_back_off: {base_interval: 0.1s, max_interval: 1s}
clusters:
- name: pay
  circuit_breakers:
    thresholds:
    - {max_retries: 7, max_requests: 40, retry_budget: {budget_percent: {value: 25}, min_retry_concurrency: 3}}
