name: dynamic-queues
description: A rule makes a queue for each namespace, from a template with a guarantee. An ACL turns one user away.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: tag, value: namespace, create: true, parent: {name: fixed, value: teams}}
    queues:
    - name: root
      queues:
      - name: teams
        parent: true
        submitacl: ' staff'
        childtemplate:
          resources: {guaranteed: {vcore: 2}}
          properties: {preemption.delay: 1s}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: red, namespace: red, user: ann, groups: [staff], count: 4, cpu: 1}
- at: 6s
  submit: {name: blue, namespace: blue, user: bob, groups: [staff], count: 2, cpu: 1}
- at: 6s
  submit: {name: guest, namespace: blue, user: eve, cpu: 1}
settle: 10s
require: [preemption]
