description: A limit that names a user or group comes before the one for '*'. A user counts toward the first of its groups that has a limit.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: users
        limits:
        - {limit: ann, users: [ann], maxresources: {vcore: 3}}
        - {limit: others, users: ['*'], maxresources: {vcore: 1}}
      - name: groups
        limits:
        - {limit: red, groups: [red], maxresources: {vcore: 2}}
        - {limit: blue, groups: [blue], maxresources: {vcore: 3}}
        - {limit: others, groups: ['*'], maxresources: {vcore: 1}}
nodes: [{name: node, cpu: 32, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: ann, queue: root.users, user: ann, count: 4, cpu: 1}}
- {at: 0s, submit: {name: bob, queue: root.users, user: bob, count: 2, cpu: 1}}
- {at: 0s, submit: {name: both, queue: root.groups, user: cat, groups: [blue, red], count: 4, cpu: 1}}
- {at: 0s, submit: {name: no-groups, queue: root.groups, user: blue, count: 4, cpu: 1}}
- {at: 0s, submit: {name: green, queue: root.groups, user: dan, groups: [green], count: 2, cpu: 1}}
