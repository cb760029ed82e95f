name: foreign-pod-not-scored
description: >-
  A foreign pod takes most of a node. The node keeps its place in the order, and gets the next pod ahead of an empty one.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: batch}
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 2s
  submit: {name: other, foreign: true, node: node-0, cpu: 3}
- at: 5s
  submit: {name: job, queue: root.batch, cpu: 1}
settle: 10s
expect:
- {rule: better-node-passed-over, because: score-foreign-pods}
