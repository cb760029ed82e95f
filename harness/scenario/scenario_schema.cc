#include "harness/scenario/scenario_schema.h"

#include <string_view>

#include <nlohmann/json.hpp>

#include "harness/known/known_findings.h"
#include "harness/scenario/step_keys.h"

namespace ykchaos {
namespace {

using SchemaJson = nlohmann::ordered_json;

// The parts of the format that are read by hand. schema_test.cc holds them to the reader. The steps, a pod's fields and
// the lists of names are added from their tables.
constexpr std::string_view kSchemaFrame = R"json({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "ykchaos scenario",
  "type": "object",
  "additionalProperties": false,
  "required": ["queues", "nodes", "steps"],
  "properties": {
    "name": {"$ref": "#/definitions/name", "description": "By default the file's"},
    "description": {"type": "string"},
    "version": {"enum": [1]},
    "seed": {"type": "integer", "minimum": 0},
    "profile": {"$ref": "#/definitions/profile"},
    "fixes": {"type": "array", "items": {"$ref": "#/definitions/fix"}},
    "queues": {"$ref": "#/definitions/queues"},
    "settings": {"$ref": "#/definitions/settings"},
    "nodes": {"type": "array", "items": {"$ref": "#/definitions/nodeGroup"}},
    "steps": {"type": "array", "items": {"$ref": "#/definitions/step"}},
    "faults": {"type": "array", "items": {"$ref": "#/definitions/fault"}},
    "settle": {"$ref": "#/definitions/duration", "description": "The least time to wait after the last step"},
    "require": {
      "description": "What must really happen",
      "type": "array",
      "items": {"$ref": "#/definitions/requirement"}
    },
    "expect": {
      "description": "The rules that are broken by design",
      "type": "array",
      "items": {"$ref": "#/definitions/expectation"}
    },
    "outcome": {
      "description": "How a run must end",
      "type": "array",
      "items": {"$ref": "#/definitions/statement"}
    }
  },
  "definitions": {
    "name": {"type": ["string", "number"], "minLength": 1, "maxLength": 253},
    "duration": {
      "description": "A Go duration, such as 500ms or 1m30s",
      "anyOf": [{"type": "string", "pattern": "^[+]?(0|([0-9]*[.]?[0-9]*(ns|us|µs|ms|s|m|h))+)$"}, {"enum": [0]}]
    },
    "quantity": {
      "description": "A Kubernetes quantity, such as 500m, 1.5 or 4Gi",
      "type": ["string", "number"],
      "pattern": "^[+]?[0-9.]+([numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]+)?$",
      "minimum": 0
    },
    "labels": {"type": "object", "additionalProperties": {"type": ["string", "number", "boolean"]}},
    "queues": {
      "description": "A YuniKorn queue config, or the path of a file that has one",
      "anyOf": [
        {"type": "string"},
        {"type": "object", "required": ["partitions"], "properties": {"partitions": {"type": "array"}}}
      ]
    },
    "settings": {
      "description": "The other keys of YuniKorn's ConfigMaps, such as service.disableGangScheduling",
      "type": "object",
      "additionalProperties": {"type": ["string", "number", "boolean"]}
    },
    "nodeGroup": {
      "type": "object",
      "additionalProperties": false,
      "required": ["name"],
      "properties": {
        "name": {"$ref": "#/definitions/name", "description": "Nodes are NAME-0, NAME-1, ..."},
        "count": {"type": "integer", "minimum": 0, "maximum": 20000},
        "cpu": {"$ref": "#/definitions/quantity"},
        "memory": {"$ref": "#/definitions/quantity"},
        "resources": {"$ref": "#/definitions/resources"},
        "labels": {"$ref": "#/definitions/labels"},
        "taints": {"description": "KEY[=VALUE][:EFFECT]", "type": "array", "items": {"$ref": "#/definitions/name"}}
      }
    },
    "selector": {"description": "As kubectl takes it, such as zone in (a,b),!spot", "type": "string"},
    "nodeAffinity": {
      "anyOf": [{"$ref": "#/definitions/selector"}, {"type": "array", "items": {"$ref": "#/definitions/selector"}}]
    },
    "podTerms": {
      "type": "array",
      "items": {
        "type": "object",
        "additionalProperties": false,
        "required": ["selector"],
        "properties": {
          "selector": {"$ref": "#/definitions/selector"},
          "topologyKey": {"$ref": "#/definitions/name", "description": "By default kubernetes.io/hostname"},
          "namespaces": {"description": "By default its own; * is all", "type": "array", "items": {"$ref": "#/definitions/name"}}
        }
      }
    },
    "spreads": {
      "type": "array",
      "items": {
        "type": "object",
        "additionalProperties": false,
        "required": ["selector"],
        "properties": {
          "selector": {"$ref": "#/definitions/selector"},
          "topologyKey": {"$ref": "#/definitions/name", "description": "By default kubernetes.io/hostname"},
          "maxSkew": {"type": "integer", "minimum": 1, "maximum": 2147483647},
          "minDomains": {"type": "integer", "minimum": 1, "maximum": 2147483647},
          "nodeAffinityPolicy": {"enum": ["Honor", "Ignore"]},
          "nodeTaintsPolicy": {"enum": ["Honor", "Ignore"]}
        }
      }
    },
    "cue": {
      "description": "Waits for a call of the scheduler's",
      "type": "object",
      "additionalProperties": false,
      "required": ["event"],
      "properties": {
        "event": {"enum": ["pod.bind", "pod.delete", "pod.create"]},
        "pods": {"$ref": "#/definitions/name", "description": "A glob"},
        "count": {"type": "integer", "minimum": 1},
        "delay": {"$ref": "#/definitions/duration"}
      }
    },
    "gang": {
      "description": "Sizes, and the keys that choose nodes, are the placeholders'",
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "minMember": {"type": "integer", "minimum": 1, "maximum": 1000000},
        "timeout": {"$ref": "#/definitions/duration", "description": "Whole seconds"},
        "style": {"$ref": "#/definitions/gangStyle"},
        "group": {"$ref": "#/definitions/name", "description": "The task group"},
        "cpu": {"$ref": "#/definitions/quantity"},
        "memory": {"$ref": "#/definitions/quantity"},
        "resources": {"$ref": "#/definitions/resources"},
        "selector": {"$ref": "#/definitions/labels"},
        "tolerations": {"type": "array", "items": {"$ref": "#/definitions/name"}},
        "nodeAffinity": {"$ref": "#/definitions/nodeAffinity"}
      }
    },
    "job": {
      "description": "For controller: Job",
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "backoffLimit": {"type": "integer", "minimum": 0, "maximum": 2147483647},
        "podReplacementPolicy": {"$ref": "#/definitions/podReplacementPolicy"},
        "activeDeadline": {"$ref": "#/definitions/duration"}
      }
    },
    "amounts": {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "cpu": {"$ref": "#/definitions/quantity"},
        "memory": {"$ref": "#/definitions/quantity"},
        "resources": {"$ref": "#/definitions/resources"}
      }
    },
    "namespaceQuota": {
      "description": "What the namespace's annotations set on a dynamic queue",
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "max": {"$ref": "#/definitions/amounts"},
        "guaranteed": {"$ref": "#/definitions/amounts"},
        "maxApplications": {"type": "integer", "minimum": 0, "maximum": 1000000}
      }
    },
    "paths": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
    "apply": {
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "files": {"$ref": "#/definitions/paths"},
        "file": {"$ref": "#/definitions/paths"},
        "duration": {"$ref": "#/definitions/duration", "description": "How long the pods of Jobs run"},
        "grace": {"$ref": "#/definitions/duration"},
        "user": {"$ref": "#/definitions/name"},
        "groups": {"type": "array", "items": {"$ref": "#/definitions/name"}},
        "namespace": {"$ref": "#/definitions/name"},
        "parentQueue": {
          "$ref": "#/definitions/name",
          "description": "The parent of a queue that a placement rule creates"
        }
      }
    },
    "reload": {
      "type": "object",
      "additionalProperties": false,
      "required": ["queues"],
      "properties": {"queues": {"$ref": "#/definitions/queues"}, "settings": {"$ref": "#/definitions/settings"}}
    },
    "step": {
      "description": "One action, with at, after or both",
      "type": "object",
      "additionalProperties": false,
      "properties": {
        "at": {"$ref": "#/definitions/duration"},
        "after": {"$ref": "#/definitions/cue"},
        "every": {"$ref": "#/definitions/duration", "description": "It repeats at this interval"},
        "rate": {
          "description": "It repeats at times that the seed draws, such as 30/h",
          "type": "string",
          "pattern": "^ *[0-9.]+ */ *[0-9]*[smhd] *$"
        },
        "until": {"$ref": "#/definitions/duration", "description": "The end of its repeats, or of an apply's schedules"},
        "times": {"description": "How often it comes", "type": "integer", "minimum": 1, "maximum": 200000},
        "apply": {
          "description": "Kubernetes manifests are applied",
          "anyOf": [{"$ref": "#/definitions/paths"}, {"$ref": "#/definitions/apply"}]
        },
        "addNodes": {"$ref": "#/definitions/nodeGroup"},
        "reload": {"$ref": "#/definitions/reload"}
      }
    },
    "fault": {
      "type": "object",
      "additionalProperties": false,
      "required": ["point"],
      "properties": {
        "point": {"$ref": "#/definitions/failPoint"},
        "pods": {"$ref": "#/definitions/name", "description": "A glob"},
        "nodes": {"$ref": "#/definitions/name", "description": "A glob"},
        "effect": {"$ref": "#/definitions/effect"},
        "delay": {"$ref": "#/definitions/duration"},
        "down": {"$ref": "#/definitions/duration"},
        "status": {"type": "integer", "minimum": 400, "maximum": 599},
        "retryAfter": {"$ref": "#/definitions/duration"},
        "times": {"type": "integer", "minimum": 1},
        "probability": {"type": "number", "minimum": 0, "maximum": 1},
        "from": {"$ref": "#/definitions/duration"},
        "until": {"$ref": "#/definitions/duration"},
        "after": {"$ref": "#/definitions/cue"}
      }
    },
    "statement": {
      "type": "object",
      "additionalProperties": false,
      "oneOf": [{"required": ["pods", "state"]}, {"required": ["evictions"], "maxProperties": 1}],
      "properties": {
        "pods": {"$ref": "#/definitions/name", "description": "A glob"},
        "state": {"enum": ["pending", "running", "succeeded", "failed", "deleted"]},
        "count": {"description": "Exactly so many of them, and not all", "type": "integer", "minimum": 0},
        "evictions": {"description": "In the whole run", "type": "integer", "minimum": 0}
      }
    },
    "expectation": {
      "type": "object",
      "additionalProperties": false,
      "required": ["rule", "because"],
      "properties": {
        "rule": {"$ref": "#/definitions/rule"},
        "because": {"$ref": "#/definitions/because"},
        "sometimes": {"description": "The rule may show, and need not", "type": "boolean"}
      }
    },
    "resources": {
      "description": "Other resource types",
      "type": "object",
      "additionalProperties": {"$ref": "#/definitions/quantity"}
    }
  }
})json";

SchemaJson SchemaOfMap(const Keys& keys) {
  SchemaJson map = {{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : keys) {
    if (key.presence == Key::kRequired) map["required"].push_back(key.name);
    SchemaJson value = SchemaJson::parse(SchemaOf(key));
    if (!key.description.empty()) value["description"] = key.description;
    map["properties"][std::string(key.name)] = value;
  }
  return map;
}

}  // namespace

std::string ScenarioSchemaText() {
  SchemaJson schema = {{"$comment", "Generated by `ci/build schema` from the tables in harness/scenario."}};
  schema.update(SchemaJson::parse(kSchemaFrame));
  SchemaJson& definitions = schema["definitions"];
  for (const StepKind& kind : StepKinds()) {
    SchemaJson& step = definitions["step"]["properties"][std::string(kind.name)];
    if (const Keys keys = KeysOf(kind.usual); !keys.empty()) step = SchemaOfMap(keys);
    step["description"] = kind.description;
  }
  definitions["gang"]["properties"].update(SchemaOfMap(KeysOf(PodRelations()))["properties"]);
  definitions["controller"]["enum"] = kControllers.names;
  definitions["effect"]["enum"] = kEffects.names;
  definitions["failPoint"]["enum"] = kFailPoints.names;
  definitions["fix"]["enum"] = kFixes.names;
  std::vector<std::string> others = {"environment"};
  for (const Defect& defect : ShippedDefects()) {
    if (!kFixes.Find(defect.id)) others.push_back(defect.id);
  }
  definitions["because"]["anyOf"] = {
      {{"$ref", "#/definitions/fix"}}, {{"enum", others}}, {{"type", "string"}, {"pattern", kTicketPattern}}};
  definitions["gangStyle"]["enum"] = kGangStyles.names;
  definitions["podReplacementPolicy"]["enum"] = kPodReplacements.names;
  definitions["profile"]["enum"] = kProfiles.names;
  definitions["requirement"]["enum"] = kRequirements.names;
  definitions["rule"]["enum"] = kRules.names;
  return schema.dump(2) + "\n";
}

}  // namespace ykchaos
