# The site with Caddy in front, which gets its certificate. docs/hosting.md has the steps.
services:
  campaign:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      CAMPAIGN_URL: https://${DOMAIN:?Write DOMAIN=club.example.org in a file called .env}
    volumes:
      - campaigns:/data
  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to campaign:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

volumes:
  campaigns:
  certificates:
