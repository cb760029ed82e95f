description: A rule's filter allows or denies users and groups, by list or by regular expression.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: fixed, value: root.listed, filter: {type: allow, users: [ann, bob]}}
    - {name: fixed, value: root.matched, filter: {type: allow, users: ['^svc-.*']}}
    - {name: fixed, value: root.grouped, filter: {type: allow, groups: [staff]}}
    - {name: fixed, value: root.rest, filter: {type: deny, users: [eve]}}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: listed}
      - {name: matched}
      - {name: grouped}
      - {name: rest}
nodes: [{name: node, cpu: 16, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: bob, user: bob, cpu: 1}}
- {at: 0s, submit: {name: service, user: svc-etl, cpu: 2}}
- {at: 0s, submit: {name: staff, user: cat, groups: [staff], cpu: 3}}
- {at: 0s, submit: {name: dan, user: dan, cpu: 4}}
- {at: 0s, submit: {name: eve, user: eve, cpu: 1}}
