description: A submit or admin ACL admits the users and groups that it lists. An empty one admits nobody.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      properties: {preemption.delay: 1s}
      queues:
      - {name: listed, submitacl: 'ann,bob staff'}
      - {name: admin, adminacl: cat}
      - {name: open, submitacl: '*'}
      - {name: closed}
nodes: [{name: node, cpu: 16, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: by-user, queue: root.listed, user: bob, cpu: 1}}
- {at: 0s, submit: {name: by-group, queue: root.listed, user: dan, groups: [guests, staff], cpu: 1}}
- {at: 0s, submit: {name: stranger, queue: root.listed, user: eve, groups: [ann], cpu: 1}}
- {at: 0s, submit: {name: admin, queue: root.admin, user: cat, cpu: 1}}
- {at: 0s, submit: {name: anyone, queue: root.open, user: eve, cpu: 1}}
- {at: 0s, submit: {name: shut-out, queue: root.closed, user: ann, cpu: 1}}
