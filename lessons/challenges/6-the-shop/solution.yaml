set:
  shop.calls.widget.timeout: 300ms
  shop.calls.widget.retry.attempts: 4
  shop.calls.widget.retry.base: 10ms
  shop.calls.widget.fallback: default
  shop.calls.widget.breaker.enabled: true
  shop.calls.widget.breaker.threshold: 85%
  shop.calls.checkout.retry.attempts: 5
margins: {hung: 10, flaky: 0.5%, till: 5, calm: 0.1%, cost: 90}
cheap-wins:
  always fall back: {shop.calls.widget.timeout: 50ms, shop.calls.widget.retry.attempts: 1, shop.calls.widget.fallback: default, shop.calls.checkout.retry.attempts: 5}
  breakers everywhere: {shop.calls.widget.breaker.enabled: true, shop.calls.checkout.breaker.enabled: true, shop.calls.widget.fallback: default, shop.calls.checkout.retry.attempts: 5}
