"""Which of some arrays are the pictures, and which the labels. Their names say."""

from collections import defaultdict
from collections.abc import Sequence

from seqmnist.errors import UserError
from seqmnist.sets.array_files import header_of
from seqmnist.sets.labelled import Part, part_named
from seqmnist.sets.members import Member
from seqmnist.sets.names import some_of, words_in

Roles = dict[str, Member]
# By an array's whole name, and then by any word in it.
_FACTS = {
    **dict.fromkeys(("names", "classes", "class_names", "label_names", "target_names"), "names"),
    **{fact: fact for fact in ("look", "format")},
}
_ROLES = {
    **dict.fromkeys(("name", "names", "ids"), "other"),
    **dict.fromkeys(("writer", "writers"), "writers"),
    **dict.fromkeys(("y", "label", "labels", "target", "targets"), "labels"),
    **dict.fromkeys(("x", "image", "images", "imgs", "pixels", "data"), "pictures"),
}


def _role(member: Member) -> str | None:
    words = words_in(member.path[-1])
    if fact := _FACTS.get(member.name.removesuffix(".npy")):
        return fact
    if role := next((role for word, role in _ROLES.items() if word in words), None):
        return role
    if "arr" in words or not member.name.endswith(".npy"):  # saved with no name
        return "labels" if len(header_of(member).shape) == 1 else "pictures"
    return None


def sorted_out(members: Sequence[Member], notes: list[str]) -> tuple[dict[Part, Roles], Roles]:
    """Each part's pictures, labels and any writers, and then the facts of the whole set."""
    parts: dict[Part, Roles] = defaultdict(dict)
    facts: Roles = {}
    # Of two that would do, the one with the plainer name: x_train before x_train_noisy.
    for member in sorted(members, key=lambda member: len(member.name)):
        role, part = _role(member), part_named(" ".join(reversed(member.path))) or Part.TRAINING
        if role in _FACTS.values():
            facts.setdefault(str(role), member)
        elif role and parts[part].setdefault(role, member) != member and "arr_" in member.name:
            raise _unclear(members)
    whole = {}
    for part, roles in sorted(parts.items()):
        if len(pair := [roles[role] for role in ("pictures", "labels") if role in roles]) == 2:
            whole[part] = roles
        elif pair:
            notes.append(f"{pair[0]} is left out, since its pictures or its labels are missing.")
    if not whole:
        raise _unclear(members)
    return whole, facts


def _unclear(members: Sequence[Member]) -> UserError:
    arrays = some_of([str(member).removesuffix(".npy") for member in members])
    cure = "Name them x_train and y_train, and any test part x_test and y_test."
    if not members[0].name.endswith(".npy"):
        cure = "Give its images file and its labels file together."
    return UserError(f"It needs both pictures and their labels, and it has {arrays}. {cure}")
