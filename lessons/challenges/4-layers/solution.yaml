set: {web.calls.orders.retry.attempts: 1, orders.calls.db.retry.attempts: 1, db.cancel: true}
margins: {slow: 3%, flaky: 0.4%, mobile: 1%, dead: 0.4, cost: 90}
cheap-wins:
  only the lowest layer retries: {users.calls.web.retry.attempts: 1, web.calls.orders.retry.attempts: 1, db.cancel: true}
  cancellation alone: {db.cancel: true}
