"""Which servers are this process's to serve."""

from collections.abc import Sequence

import discord


def own_shards(client: discord.AutoShardedClient) -> Sequence[int]:
    """Just shard 0 until Discord has advised a number."""
    return client.shard_ids or range(client.shard_count or 1)


def shard_of(client: discord.AutoShardedClient, server: int) -> int:
    return (server >> 22) % (client.shard_count or 1)


def serves(client: discord.AutoShardedClient, server: int) -> bool:
    return shard_of(client, server) in own_shards(client)
