name: queues-change-hands
description: >-
  A reload names a queue that a rule had made, changes the template for the next, and gives an ACL to another user.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: provided, create: true}
    queues:
    - name: root
      properties: {preemption.delay: 1s}
      queues:
      - {name: teams, parent: true, submitacl: ann, childtemplate: {resources: {max: {vcore: 1}}}}
nodes:
- {name: node, cpu: 8}
steps:
- at: 0s
  submit: {name: early, queue: root.teams.red, user: ann, count: 3, cpu: 1}
- at: 6s
  reload:
    queues:
      partitions:
      - name: default
        placementrules:
        - {name: provided, create: true}
        queues:
        - name: root
          properties: {preemption.delay: 1s}
          queues:
          - name: teams
            submitacl: bob
            childtemplate: {maxapplications: 1, resources: {max: {vcore: 2}}}
            queues:
            - {name: red, resources: {max: {vcore: 3}}}
- at: 9s
  submit: {name: late, queue: root.teams.blue, user: bob, count: 3, cpu: 1}
- at: 9s
  submit: {name: refused, queue: root.teams.blue, user: ann, cpu: 1}
settle: 10s
require: [waiting]
outcome:
- {pods: early-*, state: running}
- {pods: late-*, state: running, count: 2}
- {pods: refused-*, state: failed}
