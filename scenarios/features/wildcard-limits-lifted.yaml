name: wildcard-limits-lifted
description: >-
  Pods run under the limits of a group, of any other group and of any user. A reload deletes all three, and the rest
  start.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        limits:
        - {groups: [staff], maxresources: {vcore: 2}}
        - {groups: ['*'], maxresources: {vcore: 1}}
        queues:
        - name: a
          limits:
          - {users: ['*'], maxresources: {vcore: 1}}
        - {name: b}
nodes:
- {name: node, cpu: 12}
steps:
- at: 0s
  submit: {name: ann, queue: root.p.a, user: ann, groups: [staff], count: 2, cpu: 1}
- at: 3s
  submit: {name: bob, queue: root.p.b, user: bob, groups: [staff], count: 2, cpu: 1}
- at: 3s
  submit: {name: eve, queue: root.p.b, user: eve, groups: [guests], count: 2, cpu: 1}
- at: 8s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: p, queues: [{name: a}, {name: b}]}
- at: 13s
  finish: {pods: ann-*}
settle: 10s
outcome:
- {pods: ann-*, state: succeeded}
- {pods: bob-*, state: running}
- {pods: eve-*, state: running}
