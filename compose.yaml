# The bot behind Caddy. It needs DISCORD_TOKEN and FREECELL_DOMAIN, in .env or the environment.
name: freecell-bot

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token of the bot in .env}
      FREECELL_WEB_URL: https://${FREECELL_DOMAIN:?Put a domain that points at this machine in .env}
      FREECELL_WEB_HOST: 0.0.0.0
      # Each of these is passed on if it is set.
      DISCORD_CLIENT_SECRET:
      FREECELL_ACTIVITY_FOR:
      FREECELL_CONTACT:
      FREECELL_LOG_LEVEL:
    volumes:
      - saves:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      FREECELL_DOMAIN: ${FREECELL_DOMAIN}
      FREECELL_BOT: bot:8617
    ports:
      - "80:80"
      - "443:443"
    networks:
      default:
        # So that `doctor`, in the bot's container, reaches the proxy under its public name.
        aliases:
          - ${FREECELL_DOMAIN}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  saves:
  certificates:
