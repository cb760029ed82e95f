name: namespace-annotations
description: The annotations of a namespace give its queue a parent, a max, a guarantee and a limit of one application.
queues:
  partitions:
  - name: default
    placementrules:
    - {name: provided}
    - {name: tag, value: namespace, create: true, parent: {name: tag, value: namespace.parentqueue}}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: teams, parent: true}
      - {name: batch}
nodes:
- {name: node, cpu: 4, memory: 1Gi}
steps:
- at: 0s
  submit: {name: fill, queue: root.batch, count: 3, cpu: 1}
- at: 5s
  submit:
    name: first
    count: 3
    cpu: 1
    namespace: sales
    parentQueue: root.teams
    namespaceQuota: &quota {max: {cpu: 2}, guaranteed: {cpu: 2}, maxApplications: 1}
- at: 9s
  submit: {name: second, memory: 1Mi, namespace: sales, parentQueue: root.teams, namespaceQuota: *quota}
settle: 10s
require: [waiting]
outcome:
- {pods: first-*, state: running, count: 2}
- {pods: second-*, state: pending}
