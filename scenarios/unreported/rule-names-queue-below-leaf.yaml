name: rule-names-queue-below-leaf
description: The first placement rule names a queue below a leaf. The second rule would take the application, but it is rejected.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: provided, create: true}
    - {name: fixed, value: root.sandbox}
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: batch}
      - {name: sandbox}
nodes:
- {name: node}
steps:
- at: 0s
  submit: {name: job, queue: root.batch.nightly}
expect:
- {rule: rejected-without-cause, because: try-next-placement-rule}
