"""When a schedule is next due."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError

from gatecrew.errors import InvalidInput

_NICKNAMES = {"@hourly": "0 * * * *", "@daily": "0 0 * * *", "@weekly": "0 0 * * 0", "@monthly": "0 0 1 * *"}
_EXAMPLE = "Give minute, hour, day, month and weekday, such as `0 6 * * MON`."


def next_time(cron: str, time_zone: str, after: datetime) -> datetime:
    try:
        local = after.astimezone(ZoneInfo(time_zone))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        remedy = "Use a name such as UTC or Europe/Berlin."
        raise InvalidInput(f"There is no time zone {time_zone}.", remedy, field="time_zone") from None
    if len((cron := _NICKNAMES.get(cron.lower(), cron)).split()) != 5:
        raise InvalidInput("A cron expression has five fields.", _EXAMPLE, field="cron")
    try:
        # In the hour that the clocks repeat, the first can lie in the past.
        return next(time for each in CronSim(cron, local) if (time := each.astimezone(UTC)) > after)
    except (CronSimError, StopIteration) as error:
        raise InvalidInput(f"{str(error) or 'That time never comes'}.", _EXAMPLE, field="cron") from None
