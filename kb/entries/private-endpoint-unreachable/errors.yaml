- when:
    text:
      - .eks.amazonaws.com
      - &private-address >-
        dial tcp 10. | dial tcp 192.168. | dial tcp 172.16. | dial tcp 172.17. | dial tcp 172.18. |
        dial tcp 172.19. | dial tcp 172.20. | dial tcp 172.21. | dial tcp 172.22. | dial tcp 172.23. |
        dial tcp 172.24. | dial tcp 172.25. | dial tcp 172.26. | dial tcp 172.27. | dial tcp 172.28. |
        dial tcp 172.29. | dial tcp 172.30. | dial tcp 172.31. | dial tcp 100.64. | dial tcp 100.65. |
        dial tcp 100.66. | dial tcp 100.67. | dial tcp 100.68. | dial tcp 100.69. | dial tcp 100.7 |
        dial tcp 100.8 | dial tcp 100.9 | dial tcp 100.1
      - &timeout ":443: i/o timeout | :443: connect: connection timed out | :443: connect: operation timed out"
  unless:
    text: failed calling webhook
  confidence: likely
  message: The cluster's endpoint is private, and this machine has no route to it or is not admitted by its security group. From module 19 public access is off by default.
  fix: &fix Set endpoint_public_access = true with a CIDR list, or run inside the network and admit that range on port 443. Up to module 20 the input's name starts with cluster_.
- when:
    text: [Unable to connect to the server, *private-address, *timeout]
  unless:
    text: "172.20.0.1:443 | 10.100.0.1:443"  # the kubernetes Service, as pods dial it
  confidence: possible
  message: kubectl timed out on a private address. From module 19 the public endpoint is off by default, and the private one admits only the nodes.
  fix: *fix
  check: Run aws eks describe-cluster, and see whether endpointPublicAccess is false.
