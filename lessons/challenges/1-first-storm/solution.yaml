set: {queue.limit: 50}
margins: {stall: 5%, flaky: 1%, cost: 100}
cheap-wins:
  retry harder: {retry.attempts: 10}
