apiVersion: v2
name: ingress-parameters
version: 1.0.0
