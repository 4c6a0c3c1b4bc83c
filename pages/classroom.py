"""The teacher's page: how to join, and a live board of the class's runs."""

from seqmnist.ui.board import show_board, show_invitation
from seqmnist.ui.frame import two_panes

invitation, board = two_panes()
with invitation:
    show_invitation()
with board:
    show_board()
