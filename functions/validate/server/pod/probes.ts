// Follows Kubernetes 1.34, pkg/apis/core/validation/validation.go.
import { numberAt } from '../../../../lib/json';
import {
  all,
  each,
  exactlyOne,
  fields,
  forbid,
  having,
  matching,
  oneOf,
  refuse,
  required,
} from '../checks/combinators';
import type { Check } from '../checks/cursor';
import { nonNegative, portNumber, portNumberOrName, positive } from '../checks/values';

const exec = having('command');
const httpGet = fields({
  port: required(portNumberOrName),
  scheme: oneOf('HTTP', 'HTTPS'),
  httpHeaders: each(
    fields({ name: required(matching('header name', /^[-A-Za-z\d]+$/, 'must hold only letters, digits and "-"')) }),
  ),
});
const tcpSocket = fields({ port: required(portNumberOrName) });

const probe = fields(
  {
    exec,
    httpGet,
    tcpSocket,
    grpc: fields({ port: required(portNumber) }),
    initialDelaySeconds: nonNegative,
    timeoutSeconds: nonNegative,
    periodSeconds: nonNegative,
    successThreshold: nonNegative,
    failureThreshold: nonNegative,
    terminationGracePeriodSeconds: positive,
  },
  exactlyOne('exec', 'httpGet', 'tcpSocket', 'grpc'),
);

/** A liveness or startup probe. */
export const restartingProbe: Check = all(
  probe,
  fields(
    {},
    refuse(
      (map) => (numberAt(map.successThreshold) ?? 1) > 1,
      'The successThreshold of a liveness or startup probe must be 1.',
      'successThreshold',
    ),
  ),
);

export const readinessProbe: Check = all(
  probe,
  fields({}, forbid(['terminationGracePeriodSeconds'], 'on a readiness probe')),
);

const hook = fields(
  { exec, httpGet, tcpSocket, sleep: fields({ seconds: nonNegative }) },
  exactlyOne('exec', 'httpGet', 'tcpSocket', 'sleep'),
);

export const lifecycle = fields({ postStart: hook, preStop: hook });
