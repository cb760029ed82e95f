name: one-limit-lifted
description: A reload deletes the limit of one of two users of a queue. Only that user's pods go on.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: a
        limits:
        - {users: [ann], maxresources: {vcore: 1}}
        - {users: [bob], maxresources: {vcore: 1}}
nodes:
- {name: node, cpu: 8}
steps:
- at: 0s
  submit: {name: ann, queue: root.a, user: ann, count: 3, cpu: 1}
- at: 0s
  submit: {name: bob, queue: root.a, user: bob, count: 3, cpu: 1}
- at: 7s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - name: a
            limits:
            - {users: [bob], maxresources: {vcore: 1}}
settle: 10s
require: [waiting]
outcome:
- {pods: ann-*, state: running}
- {pods: bob-*, state: pending, count: 2}
