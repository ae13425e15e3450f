"""Which roles the bot may give or ping. Each function returns a refusal's code, or ""."""

import discord

Asker = discord.Member | discord.User | None


def why_not_give(guild: discord.Guild | None, role_id: int, asker: Asker = None) -> str:
    """The bot must never be a way to powers, or to a role that the asker could not hand out."""
    role = guild.get_role(role_id) if guild else None
    if guild is None or role is None:
        return "role_unknown"
    if role.is_default() or role.managed:
        return "role_special"
    granted = (channel.overwrites_for(role).pair()[0].value for channel in guild.channels)
    if not role.permissions <= guild.default_role.permissions or any(granted):
        return "role_has_powers"
    if asker and not (isinstance(asker, discord.Member) and _may_give(asker, role)):
        return "role_not_yours"
    return why_not_manage(guild, role)


def why_not_manage(guild: discord.Guild, role: discord.Role) -> str:
    if not guild.me.guild_permissions.manage_roles:
        return "role_needs_permission"
    return "" if _may_give(guild.me, role) else "role_too_high"


def _may_give(member: discord.Member, role: discord.Role) -> bool:
    above = member.guild_permissions.manage_roles and member.top_role > role
    return above or member.id == member.guild.owner_id


def why_not_ping(guild: discord.Guild | None, role_id: int, asker: Asker = None) -> str:
    role = guild.get_role(role_id) if guild else None
    if guild is None or role is None:
        return "role_unknown"
    if role.is_default():
        return "role_special"
    everyone = (
        isinstance(each, discord.Member) and each.guild_permissions.mention_everyone
        for each in (guild.me, asker or guild.me)
    )
    return "" if role.mentionable or all(everyone) else "role_not_mentionable"
