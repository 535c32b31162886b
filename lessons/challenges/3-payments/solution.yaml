set: {retry.attempts: 5, idempotency: key, dedupe: true, cancel: true}
margins: {twice: 0, lossy: 0.1%, wait: 0.3s, stall: 2%, cost: 100}
cheap-wins:
  never retry a write: {retry.writes: false}
  a key and nothing else: {idempotency: key, dedupe: true}
  wait for ever: {idempotency: key, dedupe: true, timeout: 10s, retry.attempts: 5}
