name: limits
description: A user limit, a group limit and maxapplications each hold pods back on a cluster with room.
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
        - {users: [ann], maxresources: {vcore: 2}}
        - {groups: [staff], maxresources: {vcore: 3}}
      - {name: b, maxapplications: 1}
nodes:
- {name: node, count: 1, cpu: 16, memory: 64Gi}
steps:
- at: 0s
  submit: {name: ann, queue: root.a, user: ann, groups: [staff], count: 3, cpu: 1}
- at: 0s
  submit: {name: first, queue: root.b, cpu: 1}
- at: 4s
  submit: {name: bob, queue: root.a, user: bob, groups: [staff], count: 3, cpu: 1}
- at: 4s
  submit: {name: second, queue: root.b, cpu: 1}
settle: 10s
require: [waiting, no-eviction]
