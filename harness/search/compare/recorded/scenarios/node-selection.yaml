description: A pod runs only on a node that has all the labels of its selector, and on its own node if it names one.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes:
- {name: fast, cpu: 2, memory: 1Gi, labels: {disk: ssd, zone: east}}
- {name: slow, cpu: 8, memory: 1Gi, labels: {disk: hdd, zone: west}}
- {name: tiny, cpu: 1, memory: 1Gi}
steps:
- {at: 0s, submit: {name: ssd, queue: root.a, count: 3, cpu: 1, selector: {disk: ssd}}}
- {at: 0s, submit: {name: mixed, queue: root.a, cpu: 1, selector: {disk: hdd, zone: east}}}
- {at: 0s, submit: {name: pinned, queue: root.a, count: 2, cpu: 1, node: tiny-0}}
