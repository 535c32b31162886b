version: 1
title: Retry storms in 50 minutes
parts:
  - {lesson: 01-why-retry, steps: 1-4, time: 4m, notes: "Open with a question: who has written a retry loop? Retries are a good idea, and the room should believe that first."}
  - {lesson: 02-the-storm, steps: 1-7, time: 8m, notes: "This is the heart of the lecture. Do not hurry the vote."}
  - {lesson: 03-backoff, steps: 1-5, time: 5m, notes: "A second service, which fails in another way: by saying no. The next three remedies all use it."}
  - {lesson: 04-jitter, steps: 1-2, time: 2m}
  - {lesson: 05-a-cap, steps: 1-3, time: 4m, notes: "From here on, ask of every remedy: who pays?"}
  - {lesson: 06-circuit-breaker, steps: 1-5, time: 5m, notes: "If you are behind, stop after the comparison."}
  - {lesson: 07-retry-budgets, steps: 1-4, time: 5m, notes: "Back to the first service. The room now believes in backoff and jitter."}
  - {lesson: 08-layers, steps: 1-4, time: 4m, notes: "So far there was one caller and one service. Real systems are deeper."}
  - {lesson: 11-a-widget, steps: 1-3, time: 3m, notes: "Storms travel upward too. This part can be dropped."}
  - {lesson: 14-getting-back-up, steps: 1-5, time: 6m, notes: "Everything so far was prevention. This is what is left when it is too late."}
  - {lesson: 16-the-dashboard, steps: 3-5, time: 4m, notes: "Leave the checklist up for questions. S opens the sandbox to try one, and S returns."}
