name: limit-on-queue-with-capitals
description: >-
  A queue's name is written with a capital letter. The user limit that it sets is never enforced.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - name: Lab
        limits:
        - {users: [kim], maxresources: {vcore: 2}}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.Lab, user: kim, count: 4, cpu: 1}
settle: 10s
expect:
- {rule: user-over-limit, because: limits-ignore-case}
