title: The on-call drill
story: Your pager has gone off. The fault is over, the storm is not, and the clients' code cannot be changed tonight. Serve as many users as you can. Each order takes effect after the time shown.
scenario: storm.yaml
start: 30s
actions:
  - {at: 8s, for: 3s, kind: action, label: Restart the service, set: {api.state: down}}
  - {at: 45s, kind: action, label: Double the servers, set: {api.workers: 20}}
  - {at: 4s, kind: action, label: Let nobody in, set: {api.admit: 0%}}
  - {at: 4s, kind: action, label: Let one in ten in, set: {api.admit: 10%}}
  - {at: 4s, kind: action, label: Let three in ten in, set: {api.admit: 30%}}
  - {at: 4s, kind: action, label: Let six in ten in, set: {api.admit: 60%}}
  - {at: 4s, kind: action, label: Let everyone in, set: {api.admit: 100%}}
