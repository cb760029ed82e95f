name: chaos
description: The load of upstream's TestChaosNodeFlap. 150 pods in 3 applications on 4 nodes, 30% of binds failing, 8 node flaps.
queues: {partitions: [{queues: [{name: root, submitacl: '*', queues: [{name: a}]}]}]}
nodes:
- {name: node, count: 4, cpu: 100, memory: 100Gi}
steps:
- {at: 0s, submit: {name: one, queue: root.a, count: 50, cpu: 1, memory: 1Gi}}
- {at: 0s, submit: {name: two, queue: root.a, count: 50, cpu: 1, memory: 1Gi}}
- {at: 0s, submit: {name: three, queue: root.a, count: 50, cpu: 1, memory: 1Gi}}
- {at: 2s, flap: {node: node-0, down: 600ms}}
- {at: 3300ms, flap: {node: node-2, down: 600ms}}
- {at: 4600ms, flap: {node: node-1, down: 600ms}}
- {at: 5900ms, flap: {node: node-3, down: 600ms}}
- {at: 7200ms, flap: {node: node-0, down: 600ms}}
- {at: 8500ms, flap: {node: node-1, down: 600ms}}
- {at: 9800ms, flap: {node: node-3, down: 600ms}}
- {at: 11100ms, flap: {node: node-2, down: 600ms}}
faults:
- {point: pod.bind, probability: 0.3}
settle: 3s
