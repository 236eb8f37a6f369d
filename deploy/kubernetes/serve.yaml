# CDP and WebDriver, at skiff-serve.NAMESPACE.svc:9222.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: skiff-serve
  labels: &labels
    app.kubernetes.io/name: skiff
    app.kubernetes.io/component: serve
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Longer than the preStop pause and --drain-timeout together.
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: skiff
          image: registry.invalid/skiff
          args:
            - serve
            - --host=0.0.0.0
            - --port=9222
            - --advertise-host=skiff-serve.$(NAMESPACE).svc
            - --drain-timeout=60
            # Pages must not reach the cluster's own services.
            - --block-private-networks
            - --require-sandbox
          env:
            - name: SKIFF_TOKEN
              valueFrom:
                secretKeyRef: { name: skiff, key: token }
            - name: NAMESPACE
              valueFrom:
                fieldRef: { fieldPath: metadata.namespace }
            # For the index of fonts, since the home folder is read-only.
            - { name: XDG_CACHE_HOME, value: /tmp/cache }
          ports:
            - { name: http, containerPort: 9222 }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # The Service stops sending new clients before Skiff starts to refuse them.
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: skiff-serve
  labels: &labels
    app.kubernetes.io/name: skiff
    app.kubernetes.io/component: serve
spec:
  selector: *labels
  # A session lives in one pod.
  sessionAffinity: ClientIP
  ports:
    - { name: http, port: 9222, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: skiff-serve
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: skiff
      app.kubernetes.io/component: serve
