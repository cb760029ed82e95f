name: members-share-host-port
description: Placeholders have no host ports, so two share a node. Their members, which have the same port, are both sent there.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: web}
nodes:
- {name: node, cpu: 4}
steps:
- at: 0s
  submit: {name: job, queue: root.web, count: 2, cpu: 1, hostPorts: [8080], gang: {}}
expect:
- {rule: node-unsuitable, because: check-predicates-at-swap}
