name: queue-cleaned-as-app-joins
description: >-
  Applications reach the core just as its cleaner looks for empty dynamic queues, which it does every 10 s. It is a race.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: user, create: true, parent: {name: user, create: true}}
    queues:
    - {name: root, submitacl: '*'}
nodes:
- {name: node, cpu: 2}
steps:
- at: 9600ms
  submit: {name: first, cpu: 1}
- at: 10s
  submit: {name: second, cpu: 1}
expect:
- {rule: fitting-ask-waits, because: clean-queues-under-lock, sometimes: true}
- {rule: total-mismatch, because: clean-queues-under-lock, sometimes: true}
