name: host-port-freed-twice
description: >-
  Two pods on a node have the same host port, and the kubelet refuses the second. The shim then takes the port for free, and
  each pod that it sends there is refused too.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: web}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: proxy, foreign: true, node: node-0, cpu: 1, hostPorts: [8080]}
- at: 2s
  submit: {name: stray, foreign: true, node: node-0, cpu: 1, hostPorts: [8080]}
- at: 4s
  submit: {name: server, queue: root.web, count: 2, cpu: 1, hostPorts: [8080]}
settle: 10s
expect:
- {rule: node-unsuitable, because: count-host-ports}
