incident: The checkout outage
fault: 2 min
demand: normal
servers: stayed-up
cache: none
retries: few
waiting: none
tried:
  - {what: restart, result: nothing, at: 8 min}
graphs:
  - {file: day.csv, load: Requests, errors: Failed}
proposals: [backoff, more-servers]
cost-per-minute: 500
how-often: twice a year
fix-costs: {budget: 15000}
sla: "99.95%: 10%, 99%: 25%"
