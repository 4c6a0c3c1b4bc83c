"""A page within a notebook, where its scripts and styles can touch nothing else."""

from html import escape


def iframe(page: str, title: str, height: int) -> str:
    return (
        f'<iframe title="{escape(title)}" sandbox="allow-scripts allow-downloads allow-popups" '
        f'style="width: 100%; height: {height}px; border: 0" srcdoc="{escape(page)}"></iframe>'
    )
