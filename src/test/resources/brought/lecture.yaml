title: A short talk
parts:
  - {lesson: 01-why-retry, steps: 1-2, time: 90s, notes: "Ask who has written a retry loop."}
  - {lesson: 04-jitter, steps: 1-2, time: 60s}
