"""What a server offers beyond the fights themselves.

It imports files, keeps sheets and gives out links and rooms.
"""
