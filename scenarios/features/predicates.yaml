name: predicates
description: Host ports, node affinity, pod affinity, anti-affinity and topology spread decide where pods go, and which ones wait.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: east, count: 2, cpu: 8, memory: 64Gi, labels: {zone: east}}
- {name: west, cpu: 8, memory: 64Gi, labels: {zone: west}}
steps:
- at: 0s
  submit: {name: proxy, queue: root.low, count: 4, hostPorts: [8080]}
- at: 0s
  submit: {name: dns, queue: root.low, count: 3, hostPorts: [8080/UDP]}
- at: 0s
  submit: {name: db, queue: root.low, count: 3, labels: {app: db}, podAntiAffinity: [{selector: app=db, topologyKey: zone}]}
- at: 0s
  submit: {name: cache, queue: root.low, labels: {app: cache}, nodeAffinity: 'zone notin (east,north)'}
- at: 0s
  submit: {name: client, queue: root.low, count: 2, cpu: 3, podAffinity: [{selector: app=cache}]}
- at: 6s
  submit: {name: web, queue: root.low, count: 6, cpu: 2, labels: {app: web}, topologySpread: [{selector: app=web, topologyKey: zone}]}
outcome:
- {pods: proxy-*, state: running, count: 3}
- {pods: dns-*, state: running}
- {pods: db-*, state: running, count: 2}
- {pods: client-*, state: running}
- {pods: web-*, state: running, count: 3}
